package dev.weft.web.page.table;

import dev.weft.mediator.Inventory.Relation;
import dev.weft.web.page.Texts;

/** Puts values and links into the few words that a page has room for. */
public final class Wording {
    private Wording() {}

    /** A value within so many characters. The empty text would be invisible, so it is named. */
    public static String brief(String value, int most) {
        return value.isEmpty() ? "(empty)" : Texts.shortened(value, most);
    }

    /** What the other table is to this one. */
    public static String role(Relation relation) {
        return switch (relation.kind()) {
            case "foreign-key" -> relation.isOutgoing() ? "referenced by this table" : "refers to this table";
            case "inclusion" -> "may join";
            case "same", "member-of" -> "joins by meaning";
            case "subsumes" -> relation.isOutgoing() ? "contained in this table" : "contains this table";
            case "similar-structure" -> "similar columns";
            default -> relation.kind().replace('-', ' ');
        };
    }

    /** The columns of this table, and those of the other that they are linked to. */
    public static String columns(Relation relation) {
        return brief(String.join(", ", relation.ownColumns()), 60)
                + (relation.isOutgoing() ? " → " : " ← ")
                + brief(String.join(", ", relation.otherColumns()), 60);
    }
}
