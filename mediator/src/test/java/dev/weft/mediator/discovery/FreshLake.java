package dev.weft.mediator.discovery;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The set-up of tests that each begin with an empty lake. */
abstract class FreshLake {
    @TempDir
    Path folder;

    @AutoClose
    Lake lake;

    @BeforeEach
    void openLake() {
        lake = new Lake(folder);
    }
}
