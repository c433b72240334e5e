@echo off
rem Runs nativemem-report from a release, or from a checkout after `mvn -Dquick -DskipTests package`.
setlocal
set "JAR=%~dp0..\lib\nativemem-report.jar"
if not exist "%JAR%" set "JAR=%~dp0..\target\nativemem-report.jar"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:+UseSerialGC -XX:MaxRAMPercentage=70 %JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
