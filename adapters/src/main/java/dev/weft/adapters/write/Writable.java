package dev.weft.adapters.write;

/** A source that corrections can be written to. Nothing but a write-back asks for its writer. */
public interface Writable {
    Writer writer();

    /** The two ways to write. */
    sealed interface Writer permits StoreWriter, CopyWriter {}
}
