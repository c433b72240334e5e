/** The data behind the HTML report's flame graph, function table and timelines. */
@NullMarked
package nativemem.view.explorer;

import org.jspecify.annotations.NullMarked;
