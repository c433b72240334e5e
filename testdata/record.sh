#!/bin/sh
# Records testdata/planted again, on Linux x64. Usage: testdata/record.sh JDK_17_HOME JDK_25_HOME
#
# Recordings hold paths, arguments and environment variables. So everything runs in a temporary
# folder with an empty environment.
set -eu
jdk17=${1:?give the home folder of JDK 17}
jdk25=${2:?give the home folder of JDK 25}
testdata=$(cd "$(dirname "$0")" && pwd)
folder=$(mktemp -d /tmp/recording.XXXXXX)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
cp -R "$testdata/workloads/." .

for artifact in \
  tools.profiler:async-profiler:4.6 \
  com.aayushatharva.brotli4j:brotli4j:1.24.0 \
  com.aayushatharva.brotli4j:service:1.24.0 \
  com.aayushatharva.brotli4j:native-linux-x86_64:1.24.0 \
  net.java.dev.jna:jna:5.19.1 \
  org.lwjgl:lwjgl:3.4.3 \
  org.lwjgl:lwjgl:3.4.3:jar:natives-linux; do
  mvn -q -B org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
    -Dartifact="$artifact" -DoutputDirectory=lib
done
"$jdk17/bin/jar" xf lib/async-profiler-4.6.jar linux-x64/libasyncProfiler.so

# record NAME JDK PROFILER_OPTIONS CLASS [ARGUMENT]...
record() {
  name=$1 jdk=$2 options=$3 class=com.example.$4
  shift 4
  "$jdk/bin/javac" -nowarn -Xlint:-removal -XDignore.symbol.file -cp 'lib/*' -sourcepath . -d "$name" \
    "$(echo "$class" | tr . /).java"
  # No report may print a FAKE- string.
  env -i API_KEY=FAKE-env-secret "$jdk/bin/java" \
    "-agentpath:$folder/linux-x64/libasyncProfiler.so=start,$options,file=$name.jfr" \
    -Ddb.password=FAKE-property-secret -Duser.home=. -Duser.name=user -Djava.io.tmpdir="$folder" \
    -cp "$name:lib/*" "$class" "$@" --token=FAKE-argument-secret
  mkdir -p "$testdata/planted"
  gzip -9n <"$name.jfr" >"$testdata/planted/$name.jfr.gz"
}

record shapes "$jdk17" nativemem planted.Shapes
record steady "$jdk17" nativemem planted.Steady 300
record steady-nofree "$jdk17" nativemem,nofree planted.Steady 300
record steady-no-cstack "$jdk17" nativemem,cstack=no planted.Steady 300
record steady-jfrsync "$jdk17" nativemem,jfrsync=jfrsync.jfc planted.Steady 300
record steady-jfrsync-25 "$jdk25" nativemem,jfrsync=jfrsync.jfc planted.Steady 300
record sizes-64k "$jdk17" nativemem=64k planted.Sizes
record buffers "$jdk17" nativemem planted.Buffers
record arenas-25 "$jdk25" nativemem planted.Arenas
record brotli "$jdk17" nativemem gateway.Gateway
record lwjgl "$jdk17" nativemem tiles.TileServer
record jna "$jdk17" nativemem imaging.Scanner
