package nativemem.app;

/** A request that contradicts itself or its inputs. The message is one sentence, with no stop. */
public final class UsageException extends RuntimeException {
  public UsageException(String message) {
    super(message);
  }

  public static void require(boolean holds, String message) {
    if (!holds) {
      throw new UsageException(message);
    }
  }
}
