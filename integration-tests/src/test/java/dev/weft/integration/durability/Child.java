package dev.weft.integration.durability;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A JVM that a test has started. Closing it kills it. */
final class Child implements AutoCloseable {
    private static final int KILLED = 137;

    private final Process process;
    private final BufferedReader out;
    private final Path errors;

    /** It keeps its temporary files in a new folder under {@code scratch}. */
    Child(Path scratch, Class<?> main, String... arguments) throws IOException {
        Path own = Files.createTempDirectory(scratch, "child");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + own,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        errors = own.resolve("errors");
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
        builder.environment().remove("WEFT_TOKEN");
        process = builder.start();
        out = process.inputReader(UTF_8);
    }

    static Child worker(Path scratch, Path workspace) throws IOException {
        return new Child(scratch, Worker.class, workspace.toString());
    }

    void send(Task task) throws IOException {
        process.getOutputStream().write((task + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    boolean hasAnswered() throws IOException {
        return out.ready() || !process.isAlive();
    }

    String answer() throws IOException {
        String line = out.readLine();
        assertThat(line).as(Files.readString(errors)).isNotNull();
        return line;
    }

    /** Returns once no thread runs. The files are then what a kill at this point would leave. */
    void freeze() throws IOException, InterruptedException {
        signal("STOP");
        while (isRunning()) {
            Thread.sleep(1);
        }
    }

    void thaw() throws IOException, InterruptedException {
        signal("CONT");
    }

    private boolean isRunning() throws IOException {
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + process.pid() + "/task"))) {
            for (Path thread : threads.toList()) {
                String state = StringUtils.substringAfterLast(Files.readString(thread.resolve("stat")), ") ");
                if (!state.startsWith("T")) {
                    return true;
                }
            }
            return false;
        } catch (IOException threadEnded) {
            return process.isAlive();
        }
    }

    private void signal(String name) throws IOException, InterruptedException {
        assertThat(succeeds("sh", "-c", "kill -" + name + " " + process.pid())).isTrue();
    }

    /** From now on no write can reach past this place in its file. */
    void limitFiles(String bytes) throws IOException, InterruptedException {
        assertThat(succeeds("prlimit", "--pid", "" + process.pid(), "--fsize=" + bytes + ":"))
                .isTrue();
    }

    static boolean succeeds(String... command) throws IOException, InterruptedException {
        return new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                == 0;
    }

    @Override
    public void close() {
        assertThat(process.destroyForcibly().onExit().join().exitValue()).isEqualTo(KILLED);
    }
}
