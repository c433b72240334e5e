/** Replays mallocs and frees in time order into a profile. Knows nothing of file formats. */
@NullMarked
package nativemem.ledger;

import org.jspecify.annotations.NullMarked;
