/** View records for NMT. They are also the JSON format, which docs/nmt.md describes. */
@NullMarked
package nativemem.view.nmt;

import org.jspecify.annotations.NullMarked;
