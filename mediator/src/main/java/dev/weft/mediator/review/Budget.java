package dev.weft.mediator.review;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import java.math.BigDecimal;

/** What is left to spend on checks. It counts in decimals, so that ten checks at 0.1 cost exactly 1. */
public record Budget(BigDecimal left) {
    public static Budget of(double amount) {
        if (!Double.isFinite(amount) || amount <= 0) {
            throw invalidArgument("A budget must be a number above 0.");
        }
        return new Budget(BigDecimal.valueOf(amount));
    }

    boolean covers(double cost) {
        return left.compareTo(BigDecimal.valueOf(cost)) >= 0;
    }

    public boolean isSpent() {
        return left.signum() <= 0;
    }

    public Budget minus(double cost) {
        return new Budget(left.subtract(BigDecimal.valueOf(cost)));
    }

    Budget plus(double cost) {
        return minus(-cost);
    }

    @Override
    public String toString() {
        return left.stripTrailingZeros().toPlainString();
    }
}
