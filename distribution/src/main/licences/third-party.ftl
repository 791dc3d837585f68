Limen ships these libraries, as jars in lib/ or, in whole or in part, inside its own bundles. Their sources are in
Maven Central under the coordinates given.

The folder NAME-jar holds the licence and notices of the library NAME. One with no such folder comes with no notice, and
the text of its licence is beside this file.

<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
${library.groupId}:${library.artifactId}:${library.version}  ${entry.getValue()?join(" or ")}  ${library.url!""}
</#list>
