package nativemem.jfr;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import nativemem.profile.Warning;

/** Collects what is wrong with the files: each kind once, with the files that have it. */
final class Problems {
  private final Map<Problem, TreeSet<String>> sources = new EnumMap<>(Problem.class);

  synchronized void report(Source source, Problem problem) {
    sources.computeIfAbsent(problem, unused -> new TreeSet<>()).add(source.name());
  }

  synchronized List<Warning> warnings() {
    List<Warning> warnings = new ArrayList<>();
    sources.forEach(
        (problem, names) -> {
          String others = names.size() == 1 ? "" : " and " + (names.size() - 1) + " more";
          warnings.add(Warning.serious(problem.code, names.first() + others, problem.message));
        });
    return warnings;
  }
}
