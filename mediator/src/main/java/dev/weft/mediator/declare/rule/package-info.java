/** The grammar of {@code CREATE RULE}. Start at {@link dev.weft.mediator.declare.rule.RuleDeclaration}. */
@NullMarked
package dev.weft.mediator.declare.rule;

import org.jspecify.annotations.NullMarked;
