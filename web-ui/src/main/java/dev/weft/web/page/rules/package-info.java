/** The declarations in force, what breaks each rule, and suggested rules. */
@NullMarked
package dev.weft.web.page.rules;

import org.jspecify.annotations.NullMarked;
