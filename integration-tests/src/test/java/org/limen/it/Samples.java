package org.limen.it;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.limen.api.LimenException;
import org.limen.api.model.Document;
import org.limen.api.model.Network;
import org.limen.api.option.Options;
import org.limen.api.service.Context;
import org.limen.api.service.Format;
import org.limen.api.service.Source;
import org.limen.testkit.SharedData;

/** Small, sound files of every installed format: the examples, the samples kept here, and what each writer makes. */
final class Samples {
    static final Path KEPT = SharedData.checkout("integration-tests/src/test/resources");

    private static final int LARGEST = 8000;
    private static final List<String> WRITTEN = List.of(
            "input a b c; output y z; z = a + 2*b - c >= 1; y = a ^ b & !z",
            "input go; output p q; stored p = !q | go, init=0; stored q = p & !q");

    record Sample(String name, byte[] bytes) {}

    private Samples() {}

    static Map<Format, List<Sample>> byFormat(Context context) throws IOException {
        Map<Format, List<Sample>> samples = new LinkedHashMap<>();
        List<Path> files = new ArrayList<>();
        for (Path folder :
                List.of(SharedData.checkout("examples"), KEPT.resolve("samples"), KEPT.resolve("version-1"))) {
            try (Stream<Path> inside = Files.walk(folder)) {
                inside.filter(file -> Files.isRegularFile(file) && file.toFile().length() <= LARGEST)
                        .sorted()
                        .forEach(files::add);
            }
        }
        for (Format format : context.providers(Format.class)) {
            if (isRead(format, context)) {
                List<Sample> own = new ArrayList<>(written(format, context));
                for (Path file : files) {
                    String name = String.valueOf(file.getFileName());
                    if (format.extensions().contains(name.replaceFirst(".*\\.", ""))) {
                        own.add(new Sample(name, Files.readAllBytes(file)));
                    }
                }
                samples.put(format, own);
            }
        }
        return samples;
    }

    static Document read(String name, byte[] bytes, Context context) throws IOException {
        return context.format(name).read(new Source(name, new ByteArrayInputStream(bytes)), context);
    }

    private static boolean isRead(Format format, Context context) throws IOException {
        try {
            format.read(Source.ofText("empty", ""), context);
            return true;
        } catch (LimenException e) {
            return !String.valueOf(e.getMessage()).contains("but not read");
        }
    }

    private static List<Sample> written(Format format, Context context) throws IOException {
        List<Sample> samples = new ArrayList<>();
        Options options = Options.of(format.options(), Map.of());
        for (String typed : WRITTEN) {
            Document network = context.parse(typed);
            if (format.writes().contains(Network.class)
                    && format.refusal(network, options, context).isEmpty()) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                format.write(network, bytes, options, context);
                samples.add(new Sample("written." + format.extensions().get(0), bytes.toByteArray()));
            }
        }
        return samples;
    }
}
