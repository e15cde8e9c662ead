package dev.weft.adapters.wording;

import java.util.function.Predicate;

/** Numbers a name that is taken. */
public final class FreeName {
    private FreeName() {}

    /**
     * The first of {@code x}, {@code x_2}, {@code x_3} and so on that is free.
     *
     * @param isFree is not asked again once it agrees, so it may take the name, as {@code Set::add} does
     */
    public static String of(String wanted, Predicate<String> isFree) {
        return of(wanted, "_", isFree);
    }

    /** The same, with something else before the number. */
    public static String of(String wanted, String joint, Predicate<String> isFree) {
        String name = wanted;
        for (int number = 2; !isFree.test(name); number++) {
            name = wanted + joint + number;
        }
        return name;
    }
}
