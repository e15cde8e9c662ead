/** What users said of links, laid over what was discovered. Start at {@link dev.weft.linkage.decision.LinkDecisions}. */
@NullMarked
package dev.weft.linkage.decision;

import org.jspecify.annotations.NullMarked;
