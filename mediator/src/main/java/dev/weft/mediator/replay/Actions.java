package dev.weft.mediator.replay;

import dev.weft.mediator.output.Answer;
import dev.weft.mediator.workflow.script.Line;
import java.util.function.Supplier;

/** What the lines of a script do, but for answers on rows. The public API supplies it, as a line stands for one of its calls. */
public interface Actions {
    /** Takes a line whose parameters are filled in. What is wrong with its options fails here, before it is done. */
    Supplier<Answer> of(Line line);

    /** Profiles all sources. */
    Answer profile();
}
