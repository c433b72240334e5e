package nativemem.attribution;

import java.util.ArrayList;
import java.util.List;
import nativemem.attribution.rules.Owner;
import nativemem.attribution.rules.Resource;
import org.jspecify.annotations.Nullable;

/**
 * The few frames of a stack that tell its site from others.
 *
 * @param inner from the allocator outwards: the frames where the stack crosses between projects
 * @param own the reader's innermost function and its nearest callers. For a stack with none of the
 *     reader's code, the function that stands in for it.
 * @param line in the first of {@code own}; zero when unknown
 * @param standsIn whether there is none of the reader's code
 * @param resource what the memory is, if that is well known
 */
public record Route(
    Owner owner,
    List<Function> inner,
    List<Function> own,
    int line,
    boolean standsIn,
    @Nullable Resource resource) {
  /** How many own frames always name a site. The rest show only where they tell two apart. */
  public static final int NEAR = 3;

  public static final int MAX_OWN = 10;

  /** Whether there is an own frame at this index, and it is one that always names the site. */
  public boolean isNear(int index) {
    return index < own.size()
        && (index < NEAR || !own.get(index).project.equals(own.get(0).project));
  }

  /** Of the first few own frames, those that are near, and a distant one that matters. */
  public List<Function> named(int count, @Nullable Function distant) {
    List<Function> named = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      if (isNear(index) || own.get(index).equals(distant)) {
        named.add(own.get(index));
      }
    }
    return named;
  }

  /** Whether the application asked for this memory, even if it is the JVM that holds it. */
  public boolean isApplications() {
    return owner == Owner.APPLICATION || resource != null;
  }

  /** What it allocates through: a library's project or a resource. Null if that is plain malloc. */
  public @Nullable Object library() {
    boolean throughLibrary = !inner.isEmpty() && inner.get(0).isInJavaLibrary();
    return throughLibrary && (resource == null || !resource.isJdkObject())
        ? inner.get(0).project
        : resource;
  }

  public boolean isPool() {
    return resource != null && resource.nature == Resource.Nature.POOL;
  }
}
