/** The work of the commands on matches: finds one, reads its rows, lists what it found and saves votes. Start at {@link dev.weft.mediator.matching.OpenMatch}. */
@NullMarked
package dev.weft.mediator.matching;

import org.jspecify.annotations.NullMarked;
