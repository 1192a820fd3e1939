<?php

return [
    // Where `chesshive serve` listens.
    'server' => 'http://127.0.0.1:8080',
    // The same as web_secret in chesshive.conf.
    'secret' => '',
];
