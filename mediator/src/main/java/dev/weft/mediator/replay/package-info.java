/** Checks and runs the lines of a script ({@link dev.weft.mediator.replay.Replay}), and finds earlier workflows that would run on other tables. */
@NullMarked
package dev.weft.mediator.replay;

import org.jspecify.annotations.NullMarked;
