/**
 * Writes view records in each format. Units and escaping live here, and layout in the templates.
 */
@NullMarked
package nativemem.render;

import org.jspecify.annotations.NullMarked;
