package dev.weft.integration.sources;

import java.util.concurrent.Callable;

/** Waits for what another thread or a server brings about. The test's own timeout ends a wait that is in vain. */
final class Waiting {
    private Waiting() {}

    static void until(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }
}
