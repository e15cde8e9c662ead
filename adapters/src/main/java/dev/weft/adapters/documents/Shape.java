package dev.weft.adapters.documents;

/** What a store's type of value means for a column. */
public enum Shape {
    NULL,
    OBJECT,
    ARRAY,
    NUMBER,
    /** Any other plain value that is not shown as text, such as a boolean or a date. */
    TYPED,
    TEXT;

    public boolean isContainer() {
        return this == OBJECT || this == ARRAY;
    }

    /** Without such a value beside it, a string is a string, whatever it spells. */
    public boolean isTyped() {
        return this == NUMBER || this == TYPED;
    }
}
