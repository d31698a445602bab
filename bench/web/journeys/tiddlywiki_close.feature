Feature: TiddlyWiki

  Scenario: Close a tiddler, and open the control panel
    Given I open "/tiddlywiki/"
    Then I should see "Welcome to TiddlyWiki"
    When I click the "close all" button
    Then I should not see "Welcome to TiddlyWiki"
    When I click the "control panel" button
    Then I should see "Default tiddlers"
    When I click "Appearance"
    Then I should see "Palette"
