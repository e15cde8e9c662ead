/** JSON and JSON Lines. Start at {@link dev.weft.adapters.files.json.JsonFormat}. */
@NullMarked
package dev.weft.adapters.files.json;

import org.jspecify.annotations.NullMarked;
