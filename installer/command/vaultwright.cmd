@echo off
rem Starts the Vaultwright that lies beside this file: on its own Java if it came with one, else on the system's.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if exist "%~dp0Vaultwright.cfg" set "JAVA=%~dp0..\runtime\bin\java"
if not defined SNOWFLAKE_DISABLE_MINICORE set "SNOWFLAKE_DISABLE_MINICORE=true"
if not defined SF_TELEMETRY_DISABLE_CONNECTION_SHAPE set "SF_TELEMETRY_DISABLE_CONNECTION_SHAPE=true"
"%JAVA%" -Dfile.encoding=UTF-8 %JAVA_OPTS% -jar "%~dp0vaultwright.jar" %*
exit /b %ERRORLEVEL%
