/**
 * The immutable model of a replayed recording. Everything else depends on it; it imports nothing.
 */
@NullMarked
package nativemem.profile;

import org.jspecify.annotations.NullMarked;
