#pragma once

#include <diorama/document.h>
#include <diorama/editing.h>
#include <diorama/engine.h>
#include <diorama/game.h>
#include <diorama/making.h>
#include <diorama/outputs.h>
#include <diorama/requests.h>
#include <diorama/rules.h>
#include <diorama/shipping.h>
#include <diorama/tools.h>
#include <diorama/window.h>
