package dev.weft.adapters.inference;

/** Why a column of numbers or dates cannot be read without the user's word. */
public enum Doubt {
    DECIMAL_MARK,
    MIXED_DECIMAL_MARKS,
    DATE_ORDER,
    MIXED_DATE_ORDERS,
    PLACE_OF_YEAR,
    CENTURY
}
