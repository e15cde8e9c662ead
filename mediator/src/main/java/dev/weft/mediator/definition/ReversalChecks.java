package dev.weft.mediator.definition;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.history.Reversal;
import dev.weft.mediator.job.Jobs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * Tries out an undo or a redo. It is refused if the history is to blame for a definition that does not work after it.
 * A source that is down or gone is no reason: going back must stay possible.
 */
public final class ReversalChecks {
    private final DefinitionChecks checks;
    private final Cancellation cancellation;

    public ReversalChecks(Jobs jobs, Cancellation cancellation) {
        this.checks = new DefinitionChecks(jobs, cancellation);
        this.cancellation = cancellation;
    }

    /** Throws the refusal, or returns notes on what comes back and cannot be read now. */
    public List<String> check(Reversal reversal) {
        InForce before = reversal.before().inForce();
        InForce after = reversal.after().inForce();
        Optional<String> name = reversal.name();
        if (name.isEmpty() || before.definitions().equals(after.definitions())) {
            return List.of();
        }
        List<String> notes = new ArrayList<>();
        after.named(name.get())
                .ifPresent(back -> failure(back, after).ifPresent(broken -> {
                    if (isMistake(broken) && !hasMistake(back, reversal.whenSaved(back))) {
                        throw reversal.refused(StringUtils.capitalize(back.title())
                                + " would come back, but no longer works. " + broken.getMessage());
                    }
                    notes.add(StringUtils.capitalize(back.title()) + " cannot be read now. " + broken.getMessage());
                }));
        for (Definition user : after.mentioning(name.get())) {
            failure(user, after)
                    .filter(broken -> isMistake(broken) && !hasMistake(user, before))
                    .ifPresent(broken -> {
                        throw reversal.refused(DefinitionChecks.wouldBreak(user, name.get(), after, broken));
                    });
        }
        return notes;
    }

    private boolean hasMistake(Definition definition, InForce state) {
        return failure(definition, state).filter(ReversalChecks::isMistake).isPresent();
    }

    private static boolean isMistake(WeftException failure) {
        return failure.code().isCallersMistake() && failure.code() != ErrorCode.TIMEOUT;
    }

    private Optional<WeftException> failure(Definition definition, InForce state) {
        try {
            checks.check(definition, state);
            return Optional.empty();
        } catch (WeftException e) {
            cancellation.check();
            return Optional.of(e);
        }
    }
}
