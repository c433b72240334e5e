@echo off
rem Runs nativemem-report from a release, or from a checkout after `mvn -Dquick -DskipTests package`.
setlocal
set "JAR=%~dp0..\lib\nativemem-report.jar"
if not exist "%JAR%" set "JAR=%~dp0..\target\nativemem-report.jar"
rem These may start the profiler, and have it overwrite the recording.
set JAVA_TOOL_OPTIONS=
set JDK_JAVA_OPTIONS=
set _JAVA_OPTIONS=
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:+UseSerialGC -XX:MaxRAMPercentage=70 %NATIVEMEM_JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%
