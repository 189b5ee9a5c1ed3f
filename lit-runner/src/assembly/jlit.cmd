@echo off
rem Runs lit test suites.
setlocal DisableDelayedExpansion
if defined JAVA_HOME goto inJavaHome
for %%J in (java.exe) do set "JLIT_JAVA=%%~$PATH:J"
if defined JLIT_JAVA goto run
echo jlit: error: no java on PATH; install Java 17 or later, or set JAVA_HOME 1>&2
exit /b 2

:inJavaHome
set "JLIT_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%JLIT_JAVA%" goto run
echo jlit: error: JAVA_HOME has no bin\java.exe; point it at Java 17 or later 1>&2
exit /b 2

:run
set "JLIT_JARS=%~dp0..\lib\*"
if defined JLIT_CLASSPATH set "JLIT_JARS=%JLIT_JARS%;%JLIT_CLASSPATH%"
"%JLIT_JAVA%" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:MaxRAMPercentage=75 --enable-native-access=ALL-UNNAMED "-Djlit.launcher=%~0" %JLIT_JAVA_OPTS% -cp "%JLIT_JARS%" dev.jlit.runner.cli.Main %*
exit /b %ERRORLEVEL%
