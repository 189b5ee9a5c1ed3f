@echo off
rem Checks text against a check file.
setlocal DisableDelayedExpansion
if defined JAVA_HOME goto inJavaHome
for %%J in (java.exe) do set "JLIT_JAVA=%%~$PATH:J"
if defined JLIT_JAVA goto run
echo FileCheck: error: no java on PATH; install Java 17 or later, or set JAVA_HOME 1>&2
exit /b 2

:inJavaHome
set "JLIT_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%JLIT_JAVA%" goto run
echo FileCheck: error: JAVA_HOME has no bin\java.exe; point it at Java 17 or later 1>&2
exit /b 2

:run
"%JLIT_JAVA%" -XX:+UseSerialGC -XX:-UsePerfData -XX:MaxRAMPercentage=75 -Djlit.launcher=FileCheck %JLIT_JAVA_OPTS% -cp "%~dp0..\lib\filecheck.jar" dev.jlit.filecheck.cli.Main %*
exit /b %ERRORLEVEL%
