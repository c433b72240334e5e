package nativemem.profile;

/**
 * What one thread allocated, or a pool of {@code names} that differ only in their numbers.
 *
 * @param name only as much of it as is safe to publish
 */
public record ThreadUsage(String name, int names, Usage usage) {}
