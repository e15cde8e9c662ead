package dev.weft.mediator;

/** How much a command gives unless it is asked for more: at the terminal, through the API and in a script alike. */
public final class UsualLimits {
    /** Of a search, and of what is similar. */
    public static final int MATCHES = 20;

    public static final int EXTENSIONS = 50;
    public static final int REDUNDANT_GROUPS = 100;
    public static final int PATHS = 10;
    public static final int WORKFLOWS = 5;
    public static final int PAIR_QUESTIONS = 20;

    private UsualLimits() {}
}
