package dev.weft.benchmarks;

import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;

/** Times work once it is warm. */
public final class Timing {
    /** Work that may fail. */
    public interface Work {
        void run() throws Exception;
    }

    /** Work of some size, which returns the seconds that count. */
    public interface Sized {
        double seconds(int size) throws Exception;
    }

    private Timing() {}

    /** Runs work at the sizes given, or else at the usual ones, and prints how its time grows. */
    public static void atSizes(String[] given, Sized work, String... usual) throws Exception {
        double before = 0;
        for (String size : given.length == 0 ? usual : given) {
            double seconds = work.seconds(Integer.parseInt(size));
            if (before > 0) {
                System.out.printf(Locale.ROOT, "%.1f times as long as the size before%n", seconds / before);
            }
            before = seconds;
        }
    }

    public static double seconds(Work work) throws Exception {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    /** What all threads of this process have used so far. */
    public static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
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
