@echo off
rem Runs lit test suites.
setlocal
set "JLIT_JAVA=java"
if defined JAVA_HOME set "JLIT_JAVA=%JAVA_HOME%\bin\java.exe"
if not exist "%JLIT_JAVA%" where /q java || (
  echo jlit: error: no java on PATH; install Java 17 or later, or set JAVA_HOME 1>&2
  exit /b 2
)
set "JLIT_JARS=%~dp0..\lib\*"
if defined JLIT_CLASSPATH set "JLIT_JARS=%JLIT_JARS%;%JLIT_CLASSPATH%"
"%JLIT_JAVA%" -XX:+UseSerialGC -XX:-UsePerfData -Djlit.launcher=jlit %JLIT_JAVA_OPTS% -cp "%JLIT_JARS%" dev.jlit.runner.cli.Main %*
exit /b %ERRORLEVEL%
