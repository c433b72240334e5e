#!/usr/bin/env bash
# Collects the files in this folder as a person would. Usage: collect.sh JDK_17_HOME JDK_25_HOME
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d /tmp/demo.XXXX)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$1/bin/javac" -nowarn -d . "$here/../workloads/com/example/growth/Service.java" 2>/dev/null

# collect FOLDER JDK WAY JVM_OPTION...
collect() {
  local folder=$here/$1 jdk=$2 way=$3 pid moment
  shift 3
  mkdir -p "$folder"
  coproc SERVICE {
    exec env -i JAVA_HOME=FAKE-variable "$jdk/bin/java" -Xmx256m -Dpassword=FAKE-property "$@" \
      com.example.growth.Service "$way" 160 . 2>/dev/null
  }
  pid=$SERVICE_PID
  for moment in before after; do
    read -r <&"${SERVICE[0]}"
    "$jdk/bin/jcmd" "$pid" VM.info | gzip -9n >"$folder/info-$moment.txt.gz"
    cp "/proc/$pid/smaps" smaps && chmod u+w smaps && gzip -9n <smaps >"$folder/smaps-$moment.txt.gz"
    pmap -x "$pid" | gzip -9n >"$folder/pmap-$moment.txt.gz"
    echo >&"${SERVICE[1]}"
  done
  if [ "$way" = allocator ]; then
    kill -SEGV "$pid"
    wait "$pid" || true
    gzip -9n <"hs_err_pid$pid.log" >"$here/hs_err.log.gz"
  else
    kill "$pid"
    wait "$pid" || true
  fi
}

collect mapped-files "$1" mapped-files -XX:+UseG1GC
collect allocator "$2" allocator -XX:+UseSerialGC -XX:-CreateCoredumpOnCrash
collect threads-nmt "$1" threads -XX:+UseParallelGC -XX:NativeMemoryTracking=summary
collect java-heap "$2" java-heap -XX:+UseZGC
