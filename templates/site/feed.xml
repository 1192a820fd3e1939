<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:chesshive:{{hive}}</id>
<title>ChessHive at {{node}}</title>
<updated>{{updated}}</updated>
<author><name>ChessHive</name></author>
<link href="index.html"/>
<link rel="self" href="feed.xml"/>
{{#events}}
<entry>
<id>urn:chesshive:{{hive}}:{{game}}:{{ply}}:{{time}}</id>
<title>Game {{game}}: {{move}}{{#result}} ({{result}}){{/result}}</title>
<updated>{{time}}</updated>
<author><name>{{name}}</name></author>
<link href="games/{{game}}.html#ply-{{ply}}"/>
<summary>{{name}} at {{address}} played {{move}} in game {{game}}.</summary>
</entry>
{{/events}}
</feed>
