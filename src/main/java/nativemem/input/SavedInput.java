package nativemem.input;

import java.io.IOException;
import java.util.List;
import nativemem.profile.InputException;
import nativemem.profile.Warning;
import nativemem.saved.SavedFile;
import nativemem.saved.SavedProfile;
import org.jspecify.annotations.Nullable;

/**
 * The saved profile among some inputs.
 *
 * @param name the file's base name
 */
public record SavedInput(String name, SavedProfile content) {
  /**
   * Null if there is none, or if it was only found beside recordings, of which it is most likely a
   * copy.
   */
  static @Nullable SavedInput among(Inputs inputs, List<Warning> warnings) throws IOException {
    List<InputFile> saved = inputs.files(Kind.SAVED);
    if (saved.isEmpty()) {
      return null;
    }
    InputFile first = saved.get(0);
    boolean hasRecordings = !inputs.recordings().isEmpty();
    if (hasRecordings && saved.stream().noneMatch(InputFile::named)) {
      warnings.add(
          Warning.note(
              "saved-profile-not-used",
              first.source().name(),
              "The figures come from the recordings. This saved profile lies beside them, and is not counted."));
      return null;
    }
    if (hasRecordings || saved.size() > 1) {
      throw new InputException(
          saved.get(saved.size() - 1).label(),
          "A saved profile cannot be added to another or to a recording. Give it alone, compare them with `diff`, or save the recordings together.");
    }
    return new SavedInput(
        first.source().name(), SavedFile.read(first.label(), first.source().path()));
  }
}
