@gtk3
Feature: Mousepad

  Scenario: Replace a word, and save the note
    Given I start "mousepad" with the window "Mousepad"
    When I type "Buy oat milk"
    And I choose "Find and Replace" from the "Search" menu
    And I type "oat" into "Search for"
    And I type "soya" into "Replace with"
    And I click the "Replace" button
    And I click "Close"
    Then I should see "Buy soya milk"
    When I choose "File > Save As" from the menu
    And I type "~/shopping.txt" into "Name"
    And I press Enter
    Then the file "~/shopping.txt" should contain "Buy soya milk"
    When I choose "Quit" from the "File" menu
    Then the app should exit
