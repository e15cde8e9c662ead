package dev.weft.benchmarks;

import java.util.Arrays;

/** Times work once it is warm. */
public final class Timing {
    /** Work that may fail. */
    public interface Work {
        void run() throws Exception;
    }

    private Timing() {}

    public static double seconds(Work work) throws Exception {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    /** The median of an odd number of runs, after one that is not timed. */
    public static double warmSeconds(int runs, Work work) throws Exception {
        work.run();
        double[] times = new double[runs];
        for (int i = 0; i < runs; i++) {
            times[i] = seconds(work);
        }
        Arrays.sort(times);
        return times[runs / 2];
    }
}
