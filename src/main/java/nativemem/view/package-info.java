/**
 * View records, ranked and trimmed for a reader. They are the templates' model and, field for
 * field, the JSON format, so renaming one is a breaking change.
 */
@NullMarked
package nativemem.view;

import org.jspecify.annotations.NullMarked;
