package dev.weft.benchmarks.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.management.UnixOperatingSystemMXBean;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.weft.cli.Main;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.PlatformManagedObject;
import java.lang.management.ThreadMXBean;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** {@code weft serve} in a process of its own, so that its figures hold nothing of the callers'. */
final class ServerProcess implements AutoCloseable {
    private static final double MB = 1 << 20;

    private final Process process;
    private final URI link;
    private final JMXConnector management;

    @SuppressWarnings("BanJNDI") // The address is that of our own child.
    ServerProcess(Path workspace) throws IOException, AttachNotSupportedException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.command().addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        builder.command().addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        builder.command().addAll(List.of("-w", workspace.toString(), "serve", "--port", "0"));
        process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        link = URI.create(requireNonNull(process.inputReader(UTF_8).readLine(), "The server did not start"));
        VirtualMachine machine = VirtualMachine.attach(Long.toString(process.pid()));
        management = JMXConnectorFactory.connect(new JMXServiceURL(machine.startLocalManagementAgent()));
        machine.detach();
    }

    Asker asker() {
        return new Asker(link, link.getQuery().substring("token=".length()));
    }

    double heapAfterCollection() throws IOException {
        MemoryMXBean memory = bean(MemoryMXBean.class);
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed() / MB;
    }

    double residentMemory() throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / MB)
                .sum();
    }

    int threads() throws IOException {
        return bean(ThreadMXBean.class).getThreadCount();
    }

    long openFiles() throws IOException {
        return bean(UnixOperatingSystemMXBean.class).getOpenFileDescriptorCount();
    }

    private <T extends PlatformManagedObject> T bean(Class<T> kind) throws IOException {
        return ManagementFactory.getPlatformMXBean(management.getMBeanServerConnection(), kind);
    }

    @Override
    public void close() throws IOException {
        try {
            management.close();
        } finally {
            process.destroy();
            process.onExit().join();
        }
    }
}
