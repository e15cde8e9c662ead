/**
 * The declarations in force, what breaks each rule, and suggested rules.
 * Start at {@link dev.weft.web.page.rules.RulePages}.
 */
@NullMarked
package dev.weft.web.page.rules;

import org.jspecify.annotations.NullMarked;
