<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:chesshive:{{hive}}</id>
<title>ChessHive{{#node}} at {{node}}{{/node}}</title>
<updated>{{updated}}</updated>
<author><name>ChessHive</name></author>
<link href="index.html"/>
<link rel="self" href="feed.xml"/>
{{#events}}
<entry>
<id>urn:chesshive:{{hive}}:{{game}}:{{ply}}:{{time}}{{^move}}:end{{/move}}</id>
<title>Game {{game}}: {{#move}}{{move}}{{#result}} ({{result}}){{/result}}{{/move}}{{^move}}{{result}}{{/move}}</title>
<updated>{{time}}</updated>
{{#move}}
<author><name>{{name}}</name></author>
{{/move}}
<link href="games/{{game}}.html#ply-{{ply}}"/>
<summary>{{#move}}{{name}}{{#address}} at {{address}}{{/address}} played {{move}} in game {{game}}.{{/move}}{{^move}}Game {{game}} has ended. {{result}}.{{/move}}</summary>
</entry>
{{/events}}
</feed>
