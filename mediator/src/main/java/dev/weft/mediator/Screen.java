package dev.weft.mediator;

/**
 * Where a {@linkplain Format#TABLE table} is shown.
 *
 * @param inColour whether highlights and suspects are marked by a terminal's escape codes
 * @param width the characters in a line. Columns that do not fit go beneath each row.
 */
public record Screen(boolean inColour, int width) {
    /** A file or a pipe, which takes plain lines of any length. */
    public static final Screen NONE = new Screen(false, Integer.MAX_VALUE);
}
