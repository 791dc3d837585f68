import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.limen.api.model.Document;
import org.limen.api.result.Result;
import org.limen.api.run.RunSpec;
import org.limen.api.service.Context;
import org.limen.api.service.Registry;
import org.limen.api.service.Settings;

/** Limen inside a plain Java program: it maps a full adder to threshold gates, runs it and saves it. */
public class Embed {
    public static void main(String[] arguments) {
        Context limen = Registry.fromClassPath().open(Settings.defaults());

        Document adder = limen.parse("sum = a ^ b ^ c; carry = a & b | c & (a | b)");
        Result mapped = limen.synthesize("map", Optional.of(adder), Map.of("fan-in", 4));
        System.out.println(mapped.facts().get("gates") + " gates, " + mapped.facts().get("check"));

        Document network = mapped.document().orElseThrow();
        double[] carry = limen.runs().trace(network, RunSpec.of(Map.of("all", true))).column("carry");
        System.out.println(Arrays.toString(carry));

        limen.write(network, "full-adder.json", Map.of());
    }
}
