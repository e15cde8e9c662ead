/**
 * The frame of all pages. Each area is a package beneath it, with its templates in a folder of the same name. Start at
 * {@link dev.weft.web.page.Routes}.
 */
@NullMarked
package dev.weft.web.page;

import org.jspecify.annotations.NullMarked;
