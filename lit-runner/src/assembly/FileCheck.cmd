@echo off
rem Checks text against a check file.
setlocal
set "JLIT_JAVA=java"
if defined JAVA_HOME set "JLIT_JAVA=%JAVA_HOME%\bin\java.exe"
if not exist "%JLIT_JAVA%" where /q java || (
  echo FileCheck: error: no java on PATH; install Java 17 or later, or set JAVA_HOME 1>&2
  exit /b 2
)
"%JLIT_JAVA%" -XX:+UseSerialGC -XX:-UsePerfData -Djlit.launcher=FileCheck %JLIT_JAVA_OPTS% -cp "%~dp0..\lib\filecheck.jar" dev.jlit.filecheck.cli.Main %*
exit /b %ERRORLEVEL%
