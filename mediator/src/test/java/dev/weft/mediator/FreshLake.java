package dev.weft.mediator;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The set-up of tests that each begin with an empty lake. */
public abstract class FreshLake {
    @TempDir
    protected Path folder;

    @AutoClose
    protected Lake lake;

    @BeforeEach
    protected void openLake() {
        lake = new Lake(folder);
    }
}
