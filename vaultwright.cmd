@echo off
rem Starts Vaultwright from a clone, and builds it first if a source is newer than the build.
setlocal
set "VW_HOME=%~dp0"
set "VW_TARGET=%VW_HOME%modeler-app\target"
set "VW_JAVA=java"
if defined JAVA_HOME set "VW_JAVA=%JAVA_HOME%\bin\java"

if not exist "%VW_TARGET%\built" goto build
powershell -NoProfile -Command "Set-Location -LiteralPath $env:VW_HOME; $built = (Get-Item modeler-app\target\built).LastWriteTime; exit @(@(Get-Item pom.xml, docs\files.md, modeler-*\pom.xml) + @(Get-Item modeler-*\src\main | Get-ChildItem -Recurse) + @(Get-ChildItem samples -Recurse -File | Where-Object FullName -notlike '*.duckdb*') | Where-Object LastWriteTime -gt $built).Count"
if not errorlevel 1 goto run

:build
echo Building Vaultwright. The first time, this takes a few minutes. 1>&2
pushd "%VW_HOME%"
call mvnw.cmd --batch-mode --quiet -Dquick package 1>&2
set "VW_STATUS=%errorlevel%"
popd
if not "%VW_STATUS%"=="0" exit /b 1
echo built> "%VW_TARGET%\built"

:run
if not defined SNOWFLAKE_DISABLE_MINICORE set "SNOWFLAKE_DISABLE_MINICORE=true"
if not defined SF_TELEMETRY_DISABLE_CONNECTION_SHAPE set "SF_TELEMETRY_DISABLE_CONNECTION_SHAPE=true"
"%VW_JAVA%" -Dfile.encoding=UTF-8 %JAVA_OPTS% -jar "%VW_TARGET%\vaultwright.jar" %*
exit /b %errorlevel%
