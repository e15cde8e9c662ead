package dev.weft.linkage.semantic;

import java.util.concurrent.atomic.AtomicInteger;

/** A type that the tests install through {@code ServiceLoader}. */
public final class Waybill implements SemanticType {
    static final AtomicInteger TESTS = new AtomicInteger();

    @Override
    public String name() {
        return "waybill";
    }

    @Override
    public Hints hints() {
        return Hints.of("WB#0-9", "#", 4, 12);
    }

    @Override
    public boolean fits(String value) {
        TESTS.incrementAndGet();
        return value.startsWith("WB#");
    }
}
