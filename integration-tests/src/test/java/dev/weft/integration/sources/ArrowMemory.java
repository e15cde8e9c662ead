package dev.weft.integration.sources;

import org.apache.arrow.memory.BufferAllocator;

/** Looks at the allocator that all batches come from, which the product has no reason to show. */
final class ArrowMemory {
    private ArrowMemory() {}

    static long allocated() throws ReflectiveOperationException {
        java.lang.reflect.Field allocator =
                Class.forName("dev.weft.adapters.duckdb.ArrowTypes").getDeclaredField("MEMORY");
        allocator.setAccessible(true);
        return ((BufferAllocator) allocator.get(null)).getAllocatedMemory();
    }
}
