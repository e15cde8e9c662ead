package dev.weft.mediator.view.delta;

/** A view cannot be refreshed by its changes, or not with less work than by a rebuild. */
final class MustRebuild extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String why;

    /** The reason can follow "since". */
    MustRebuild(String why) {
        super(why, null, false, false);
        this.why = why;
    }

    String why() {
        return why;
    }
}
