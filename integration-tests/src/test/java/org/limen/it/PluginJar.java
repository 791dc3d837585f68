package org.limen.it;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** Packs a fixture as a third party's bundle, with no build. */
final class PluginJar {
    private PluginJar() {}

    /** The bundle is {@code example.} and the class's name in lower case. The texts become files beside the class. */
    static void pack(Path jar, Class<?> provider, Class<?> service, String imports, Map<String, String> texts)
            throws IOException {
        String name = provider.getSimpleName().toLowerCase(Locale.ROOT);
        Map<String, String> entries = new LinkedHashMap<>();
        entries.put("META-INF/MANIFEST.MF", """
                Manifest-Version: 1.0
                Bundle-ManifestVersion: 2
                Bundle-SymbolicName: example.%s
                Service-Component: component.xml
                Import-Package: org.limen.api.service,
                 %s
                """.formatted(name, imports));
        entries.put("component.xml", """
                <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="%s">
                  <implementation class="%s"/>
                  <service><provide interface="%s"/></service>
                </scr:component>
                """.formatted(name, provider.getName(), service.getName()));
        entries.putAll(texts);
        String classFile = provider.getName().replace('.', '/') + ".class";
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream out = new JarOutputStream(bytes);
                InputStream code = ClassLoader.getSystemResourceAsStream(classFile)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                out.putNextEntry(new JarEntry(entry.getKey()));
                out.write(entry.getValue().getBytes(StandardCharsets.UTF_8));
            }
            out.putNextEntry(new JarEntry(classFile));
            code.transferTo(out);
        }
        Files.write(jar, bytes.toByteArray());
    }
}
