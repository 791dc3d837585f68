package org.limen.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.limen.it.Distribution.Outcome;
import org.limen.testkit.needs.Need;
import org.limen.testkit.needs.Needs;

/** The ways in for a new user: the archives, the launchers, Tab, and a Felix of their own. */
class InstallIT {
    private static final String NAME = "limen-" + System.getProperty("limen.version");

    @TempDir
    Path folder;

    @Test
    @Needs(Need.ARCHIVES)
    void twoCopiesRunAtOnceFromAReadOnlyFolderWithASpaceThroughALink() throws Exception {
        Outcome outcome = new Distribution(folder).sh("""
                set -e
                mkdir 'my tools' tmp links && tar -xzf "${LIMEN%/bin/*}/../NAME.tar.gz" -C 'my tools'
                chmod -R a-w 'my tools' && trap 'chmod -R u+w "my tools"' EXIT
                ln -s '../my tools/NAME/bin/limen' links/near && ln -s "$PWD/links/near" far && touch before
                export LIMEN_CACHE="$PWD/my cache" JAVA_OPTS=-Djava.io.tmpdir=tmp LC_ALL=C
                ./far synth map 'my tools/NAME/examples/adder.blif' -o one.json >/dev/null &
                links/near convert 'my tools/NAME/examples/adder.blif' two.lim
                wait $!
                sh far verify one.json two.lim --json
                find 'my tools' tmp/ -mindepth 1 -newer before >&2
                """.replace("NAME", NAME)).succeeded();
        assertThat(outcome.json().get("result").getAsString()).isEqualTo("equal");
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    @Needs(Need.ARCHIVES)
    void theZipHoldsWhatTheTarDoes() throws Exception {
        new Distribution(folder).sh("""
                set -e
                mkdir tar zip && tar -xzf "${LIMEN%/bin/*}/../NAME.tar.gz" -C tar
                (cd zip && jar -xf "${LIMEN%/bin/*}/../NAME.zip") && diff -r tar zip >&2
                """.replace("NAME", NAME)).succeeded();
        Path home = folder.resolve("zip").resolve(NAME);
        assertThat(List.of(
                        "bin/limen",
                        "plugins/README.txt",
                        "examples/adder.blif",
                        "docs/network.schema.json",
                        "completion/limen.bash",
                        "completion/_limen",
                        "licences/THIRD-PARTY.txt",
                        "LICENSE"))
                .allSatisfy(file -> assertThat(home.resolve(file)).isNotEmptyFile());
        assertThat(Files.readString(home.resolve("bin/limen.cmd")))
                .startsWith("@echo off\r\n")
                .doesNotContainPattern("[^\r]\n");
    }

    @Test
    void aStrayFileAmongTheBundlesIsPassedOver() throws Exception {
        Outcome outcome = new Distribution(folder).sh("""
                mkdir copy && cp -R "${LIMEN%/bin/*}/bin" "${LIMEN%/bin/*}/lib" copy
                echo stray > copy/lib/bundles/.DS_Store
                LIMEN_CACHE=/dev/null/none sh copy/bin/limen --version
                """).succeeded();
        assertThat(outcome.out()).startsWith("limen ");
    }

    @Test
    void theBundleCacheIsRemovedWithoutFollowingLinks() throws Exception {
        Outcome outcome = new Distribution(folder).sh("""
                mkdir tmp mine && touch mine/kept
                for try in $(seq 300); do
                  set -- tmp/limen-*
                  [ -d "$1" ] && ln -s "$PWD/mine" "$1/link" && echo 'echo linked' && break
                  sleep 0.2
                done | JAVA_OPTS=-Djava.io.tmpdir=tmp "$LIMEN" shell
                find tmp mine -mindepth 1
                """).succeeded();
        assertThat(outcome.out()).isEqualTo("linked\nmine/kept\n");
    }

    @Test
    @Needs(Need.BUSYBOX)
    void theLauncherNeedsNoToolsButThoseOfBusyBox() throws Exception {
        Distribution limen = new Distribution(folder);
        Outcome outcome = limen.sh("""
                mkdir tools && busybox --install -s tools && ln -s "$LIMEN" link
                export PATH=$PWD/tools LIMEN_CACHE=$PWD/cache
                tools/sh link --version && ls cache && rm -r link tools
                """).succeeded();
        assertThat(outcome.out()).matches("limen \\S+\n\\w+\\.jsa\n");
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void bashCompletesCommandsValuesAndOptionsAfterAnAssignment() throws Exception {
        Distribution limen = new Distribution(folder);
        limen.write("tab.bash", """
                . "${LIMEN%/bin/*}/completion/limen.bash"
                tab() { COMP_WORDS=("$LIMEN" "$@"); COMP_CWORD=$#; _limen; echo "${COMPREPLY[*]}"; }
                tab ste
                tab synth map --goal l
                tab analyze --set a = 1 fixed-p
                """);
        assertThat(limen.sh("bash tab.bash").succeeded().out()).isEqualTo("\nlevels\nfixed-points\n");
    }

    @Test
    @Needs(Need.ZSH)
    void zshIsGivenTheWordsOrToldToCompleteAFile() throws Exception {
        Distribution limen = new Distribution(folder);
        limen.write("tab.zsh", """
                fpath=("${LIMEN%/bin/*}/completion"); autoload _limen
                compadd() { print -r -- "$@" }; _files() { print files }
                tab() { words=("$LIMEN" "$@"); CURRENT=$#words; PREFIX=$words[-1]; _limen }
                tab synth map --goal l
                tab run ''
                """);
        assertThat(limen.sh("zsh -f tab.zsh").succeeded().out()).isEqualTo("-- levels\n--\nfiles\n");
    }

    @Test
    void theBundlesWorkInAStockFelix() throws Exception {
        Distribution limen = new Distribution(folder);
        Files.copy(
                Distribution.ROOT.resolve("integration-tests/target/dependency/org.apache.felix.main.jar"),
                folder.resolve("felix.jar"));
        // Felix starts bundles by name. A person types after all have started; a pipe must be made to wait.
        Outcome outcome = limen.sh("""
                mkdir bundle && cp "${LIMEN%/bin/*}"/lib/*/*.jar bundle && mv bundle/*gogo.jline* bundle/z.jar
                java -Dfelix.auto.deploy.action=install,start -jar felix.jar <<'END'
                lb
                limen:synth map --expr 'y = a ^ b' -o xor.json
                limen:run xor.json --bits a=1 --bits b=0 --json
                stop 0
                END
                """).succeeded();
        assertThat(outcome.out())
                .contains("proved equal to the source", "\"trace\":[[0,1]]")
                .doesNotContain("|Installed", "|Resolved");
    }
}
