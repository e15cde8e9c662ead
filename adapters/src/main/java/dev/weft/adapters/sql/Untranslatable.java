package dev.weft.adapters.sql;

/** Says that a dialect has no way to write part of a plan with exactly Weft's meaning. */
public final class Untranslatable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Names the part. */
    public Untranslatable(String part) {
        super(part, null, false, false);
    }
}
